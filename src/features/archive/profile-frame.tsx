import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { entryName } from '@/data/archive-search';
import { queryTextOf } from '@/profile/fingerprint';
import type { Profile } from '@/profile/model';
import { Pane, Row } from '@/ui/layout';
import { ProfileView } from '@/views/profile/profile-view';
import styles from './archive.module.css';

interface ProfileFrameProps {
  id: string;
  kept: { profile: Profile; title?: string; note: string };
  /** Stands beside the name. */
  about: ReactNode;
  /** The actions. */
  children: ReactNode;
}

/** A profile as a page, under its name and note. */
export function ProfileFrame({
  id,
  kept: { profile, title, note },
  about,
  children,
}: ProfileFrameProps): ReactElement {
  const name = entryName({ id, title, text: queryTextOf(profile) });
  return (
    <Pane>
      <title>{`${name} · Querylight`}</title>
      <div className={styles.profileHeader}>
        <Row className={styles.bar}>
          <Row className={clsx(styles.bar, styles.about)}>
            <h2 className="ellipsis">{name}</h2>
            {about}
          </Row>
          <Row>{children}</Row>
        </Row>
        {note && <p className={styles.fullNote}>{note}</p>}
      </div>
      <ProfileView profile={profile} />
    </Pane>
  );
}
