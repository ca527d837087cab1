import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { useLocationProperty } from 'wouter/use-browser-location';
import { readFromLink } from '@/data/linked-profiles';
import { Loading, Notice } from '@/ui/feedback';
import { KeepButtons } from './keep-buttons';
import { ProfileFrame } from './profile-frame';

/** A profile that the link itself carries. It enters the archive only if its reader keeps it. */
export function LinkedProfile({ id }: { id: string }): ReactElement {
  const fragment = useLocationProperty(() => location.hash);
  const { data: kept, error } = useQuery({
    queryKey: ['linked-profile', id, fragment],
    queryFn: () => readFromLink(id),
    staleTime: Infinity,
  });
  if (error) {
    return (
      <Notice tone="danger" title="The link could not be opened">
        {error.message}
      </Notice>
    );
  }
  if (!kept) return <Loading label="Opening the profile" />;
  return (
    <ProfileFrame id={kept.profile.id} kept={kept} about={<span className="muted">From a link</span>}>
      <KeepButtons profile={kept.profile} title={kept.title} />
    </ProfileFrame>
  );
}
