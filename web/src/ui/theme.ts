import { preference } from "./preference";

export const theme = preference("theme", ["system", "light", "dark", "warm"]);
