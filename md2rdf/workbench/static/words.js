// Numbers and names as the views spell them.

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export const shortened = (text, length) => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

export const withoutCredentials = (url) => url.replace(/^((?:[^/]*\/\/)?)[^/]*@/, "$1");

export const typesOf = (thing) => thing.types.join(", ") || (thing.id ? "Resource" : "Untyped item");
