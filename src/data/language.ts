import { useQuery } from '@tanstack/react-query';
import type { Language } from '@/languages/language';
import { loadLanguage, type LanguageId } from '@/languages/registry';

export function useLanguage(id: LanguageId | undefined): Language | undefined {
  return useQuery({
    queryKey: ['language', id],
    queryFn: () => loadLanguage(id!),
    enabled: id !== undefined,
    staleTime: Infinity,
    structuralSharing: false,
  }).data;
}
