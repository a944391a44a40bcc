/** False in a browser, where a hint must not name a shell command. */
export const hasShell: boolean = globalThis.process?.versions?.node !== undefined;
