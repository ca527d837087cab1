/** The first is the default. A user's token and password are its name. */
export const USERS = ['analyst', 'colleague', 'root'];
