/** The version of Claude Code that the product is compared with. */
export const CLIENT_VERSION = "2.1.358";
