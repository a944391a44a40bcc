/** Lower-case words separated by single spaces, without accents, apostrophes or a tag such as `[Legends]`. */
export function normalizeName(name: string): string {
  const unaccented = name.normalize('NFKD').replace(/[\u0300-\u036f'’]|\[[^[\]]*\]/g, '');
  return (unaccented.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).join(' ');
}
