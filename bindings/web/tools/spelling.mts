// From C's spelling to JavaScript's.

export const camel = (name: string): string =>
  name.toLowerCase().replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());

/** amble_body_desc is BodyDesc, and amble2_view is View2D. */
export const typeName = (name: string): string =>
  camel(name.replace(/^amble2?/, '')) + (name.startsWith('amble2') ? '2D' : '');

/** A comment of the library's, as a line of JSDoc. */
export function doc(comment: string): string {
  const text = comment.replaceAll('AMBLE_NONE', '`null`').replace(/\b(?!amble)[a-z]+(_[a-z]+)+\b(?!\()/g, camel);
  return text === '' ? '' : `  /** ${text} */\n`;
}

/** Source text, by the name that it declares. */
export type Declarations = Map<string, string>;
