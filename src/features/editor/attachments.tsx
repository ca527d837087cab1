import { Upload } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import type { Attachment, SecretReference } from '@/backends/runs';
import { formatBytes } from '@/lib/units';
import { Button } from '@/ui/button';
import { Input, Select, TextArea } from '@/ui/fields';
import { FileInput } from '@/ui/file-input';
import { toastFailure } from '@/ui/toast';
import { RowList } from './row-list';

const MAX_FILE_BYTES = 1024 * 1024;

interface ListProps<Item> {
  rows: Item[];
  onChange(rows: Item[]): void;
}

async function readAttachment(file: File): Promise<Attachment> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(`${file.name} is larger than ${formatBytes(MAX_FILE_BYTES)}. Attach it by its URL.`);
  const bytes = await file.arrayBuffer();
  try {
    return {
      name: file.name,
      type: 'inline',
      content: new TextDecoder('utf-8', { fatal: true }).decode(bytes),
    };
  } catch (cause) {
    throw new Error(`${file.name} is not UTF-8 text. Attach it by its URL.`, { cause });
  }
}

export function FileList({ rows, onChange }: ListProps<Attachment>): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const upload = (
    <>
      <Button variant="quiet" icon={Upload} onClick={() => picker.current?.click()}>
        Upload
      </Button>
      <FileInput
        ref={picker}
        onFiles={(files) =>
          Promise.all(files.map(readAttachment)).then(
            (added) => onChange([...rows, ...added]),
            (error) => toastFailure('Could not attach the file', error),
          )
        }
      />
    </>
  );
  return (
    <RowList<Attachment>
      label="Files"
      noun="file"
      hint="By default the service takes up to 2 KiB of text in a file. Attach a larger one by its URL."
      blank={{ name: '', content: '', type: 'inline' }}
      action={upload}
      rows={rows}
      onChange={onChange}
    >
      {({ name, type, content }, change) => (
        <>
          <Input
            aria-label="File name"
            placeholder="File name"
            value={name}
            onChange={(event) => change({ name: event.target.value })}
          />
          <Select
            aria-label="Source"
            value={type}
            onChange={(event) => change({ type: event.target.value as Attachment['type'] })}
          >
            <option value="inline">Text</option>
            <option value="url">URL</option>
          </Select>
          <TextArea
            isCode
            aria-label={type === 'url' ? 'URL' : 'Content'}
            placeholder={type === 'url' ? 'https://… or yt://cluster/path' : 'Content'}
            rows={type === 'url' ? 1 : 3}
            value={content}
            onChange={(event) => change({ content: event.target.value })}
          />
        </>
      )}
    </RowList>
  );
}

const SECRET_FIELDS = [
  { key: 'id', label: 'Id' },
  { key: 'path', label: 'Path' },
  { key: 'category', label: 'Category (optional)' },
  { key: 'subcategory', label: 'Subcategory (optional)' },
] as const;

export function SecretList({ rows, onChange }: ListProps<SecretReference>): ReactElement {
  return (
    <RowList<SecretReference>
      label="Secrets"
      noun="secret"
      hint="Name the node that holds each secret. Never type its value here."
      blank={{ id: '', path: '' }}
      rows={rows}
      onChange={onChange}
    >
      {(secret, change) =>
        SECRET_FIELDS.map(({ key, label }) => (
          <Input
            key={key}
            aria-label={label}
            placeholder={label}
            value={secret[key] ?? ''}
            onChange={(event) => change({ [key]: event.target.value })}
          />
        ))
      }
    </RowList>
  );
}
