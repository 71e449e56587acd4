# Wrong on purpose: each file fails to compile only under the option that it is named for.
strictNullChecks.ts: "export const size = (text?: string) => text.length;"
noUncheckedIndexedAccess.ts: "export const size = (list: string[]) => list[0].length;"
noImplicitAny.ts: "export const same = (value) => value;"
