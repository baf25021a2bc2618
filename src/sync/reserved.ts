/** The store that names all the others. No program can open it. */
export const MEMBERS_STORE = ''

/** The lane of a group's messages, which belong to no store. The stores' lanes follow it. */
export const MESSAGE_LANE = 1
