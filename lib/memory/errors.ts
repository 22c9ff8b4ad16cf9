export const ERROR_STATUS = {
  "bad-request": 400,
  unauthorized: 401,
  forbidden: 403,
  "read-only": 403,
  "not-found": 404,
  "method-not-allowed": 405,
  conflict: 409,
  "too-large": 413,
  unreadable: 422,
  state: 500,
  "write-failed": 500,
  busy: 503,
  "disk-full": 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** An expected failure. Its message is shown to the user as it is, with no stack trace. */
export class UserError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
