/** A number's exact text, with commas in a whole part of five digits or more. Four are often a year. */
export function groupDigits(number: string): string {
  return number.replace(/(?<=^-?)\d{5,}/, (whole) => BigInt(whole).toLocaleString('en-US'));
}
