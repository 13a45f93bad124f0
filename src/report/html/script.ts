// The page's script is the source of the functions in elements.ts and views.ts. So they can import nothing but types.
import * as elements from "./elements";
import { runPage } from "./views";

const functions = Object.values(elements).filter((each) => typeof each === "function");

export const SCRIPT = `${functions.join("\n")}\n(${runPage})({ ${functions.map(({ name }) => name).join(", ")} });`;
