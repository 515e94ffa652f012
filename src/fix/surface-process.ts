// The program behind `checkContract`: an `Edit` as JSON on stdin, a `Comparison` as JSON on stdout.
import { json } from "node:stream/consumers";
import { compareSurfaces, type Edit } from "./contract/compare.ts";

const edit = (await json(process.stdin)) as Edit;
process.stdout.write(JSON.stringify(await compareSurfaces(edit)));
