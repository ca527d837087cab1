import type { Library } from '../library';

const HOST = String.raw`^(?:(?:[a-zA-Z][a-zA-Z\d+.-]*:)?//)?(?:[^/?#@:\s]*@)?([^/?#:@\s]*\.[^/?#:@\s.]+)(?:[/?#:]|$)`;
const AFTER_HOST = '^(?:[^/]*//)?[^/]*';

export const URLS: Library = {
  macros: [
    String.raw`protocol(url) AS regexp_extract(url, '^([a-zA-Z][a-zA-Z\d+.-]*):', 1)`,
    `domain(url) AS regexp_extract(url, '${HOST}', 1)`,
    String.raw`domainWithoutWWW(url) AS regexp_replace(domain(url), '^www\.', '')`,
    String.raw`topLevelDomain(url) AS regexp_extract(domain(url), '\.([^.\d][^.]*)$', 1)`,
    `path(url) AS regexp_extract(url, '${AFTER_HOST}(/[^?#]*)?', 1)`,
    `pathFull(url) AS regexp_extract(url, '${AFTER_HOST}(/.*)?', 1)`,
    String.raw`queryString(url) AS regexp_extract(url, '\?([^#]*)', 1)`,
    "fragment(url) AS regexp_extract(url, '#(.*)', 1)",
    String.raw`cutQueryString(url) AS regexp_replace(url, '\?[^#]*', '')`,
    "cutFragment(url) AS regexp_replace(url, '#.*', '')",
    "extractURLParameter(url, name) AS regexp_extract(regexp_extract(url, '[?#].*'), '[?#&]' || regexp_escape(name) || '=([^&#]*)', 1)",
    'decodeURLComponent(x) AS url_decode(x)',
    'encodeURLComponent(x) AS url_encode(x)',
  ],
};
