import type { ComponentProps, ReactElement } from 'react';

interface FileInputProps extends ComponentProps<'input'> {
  onFiles(files: File[]): void;
}

/** Unseen: a click on it, through its `ref`, asks for files. */
export function FileInput({ onFiles, ...rest }: FileInputProps): ReactElement {
  return (
    <input
      {...rest}
      hidden
      multiple
      type="file"
      onChange={({ target }) => {
        onFiles([...target.files!]);
        // So that the same file can be chosen again.
        target.value = '';
      }}
    />
  );
}
