// Far above any real skill. Grants are compared with commands and with the body, which must not take without end.

/** The most grants, or inline commands, that are judged in one skill. */
export const MOST_JUDGED = 300;
/** The most characters in one that is judged. */
export const LONGEST_JUDGED = 4000;
