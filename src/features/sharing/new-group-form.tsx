import { useEffect, useRef, useState, type FormEvent, type ReactElement } from 'react';
import type { Permission, Sharing } from '@/backends/sharing';
import { Button } from '@/ui/button';
import { Banner } from '@/ui/feedback';
import { Field, Input, Select } from '@/ui/fields';
import { Row, Spacer } from '@/ui/layout';
import { useCreateGroup } from './access-groups';
import styles from './sharing.module.css';

const LEVELS: { label: string; permissions: Permission[] }[] = [
  { label: 'Open the query and see its results', permissions: ['open', 'read'] },
  { label: 'Open the query, without its results', permissions: ['open'] },
  { label: 'Also stop, rename and share it', permissions: ['open', 'read', 'manage'] },
];

interface NewGroupFormProps {
  sharing: Sharing;
  /** With the new group's name, or without one when the user cancels. */
  onDone(name?: string): void;
}

export function NewGroupForm({ sharing, onDone }: NewGroupFormProps): ReactElement {
  const create = useCreateGroup(sharing);
  const [name, setName] = useState('');
  const [members, setMembers] = useState('');
  const [level, setLevel] = useState(0);
  const nameField = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // In a short window the form's buttons would be out of sight.
    nameField.current?.form?.scrollIntoView({ block: 'nearest' });
    // The button that opened the form is gone, and the focus with it.
    nameField.current?.focus();
  }, []);

  function submit(event: FormEvent): void {
    event.preventDefault();
    const grant = {
      subjects: members.split(/[\s,;]+/).filter(Boolean),
      permissions: LEVELS[level]!.permissions,
    };
    create.mutate({ name: name.trim(), grant }, { onSuccess: () => onDone(name.trim()) });
  }

  return (
    <form aria-label="New group" className={styles.newGroup} onSubmit={submit}>
      <Field label="Name of the group">
        <Input ref={nameField} required value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <Field label="Users and user groups" hint="Separate them with commas.">
        <Input required value={members} onChange={(event) => setMembers(event.target.value)} />
      </Field>
      <Field label="They can">
        <Select value={level} onChange={(event) => setLevel(Number(event.target.value))}>
          {LEVELS.map(({ label }, index) => (
            <option key={label} value={index}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
      {create.error && <Banner tone="danger">{create.error.message}</Banner>}
      <Row>
        <Spacer />
        <Button variant="quiet" onClick={() => onDone()}>
          Cancel
        </Button>
        <Button type="submit" disabled={create.isPending}>
          Create and add
        </Button>
      </Row>
    </form>
  );
}
