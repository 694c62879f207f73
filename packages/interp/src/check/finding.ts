/** Where two modules differ, and what each has there. */
export interface Finding {
  readonly what: string;
  readonly before: string;
  readonly after: string;
}
