import path from "node:path";
import { startPack } from "./src/pack/start";

startPack("gcp-upgrade", path.join(__dirname, "..", "README.md"));
