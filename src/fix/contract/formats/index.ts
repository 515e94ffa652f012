import type { Format } from "./format.ts";
import { graphql } from "./graphql.ts";
import { cargoToml, packageJson, pyproject } from "./manifests.ts";
import { prisma } from "./prisma.ts";
import { protobuf } from "./protobuf.ts";
import { dataMigration, dataSchema } from "./schemas.ts";
import { sql } from "./sql.ts";

const FORMATS: Format[] = [
  packageJson,
  pyproject,
  cargoToml,
  protobuf,
  graphql,
  prisma,
  sql,
  dataMigration,
  dataSchema,
];

/** A file has a format when any of its versions does, so a fix cannot hide a schema by disguising it. */
export function formatOf(file: string, versions: string[]): Format | undefined {
  return FORMATS.find((format) => versions.some((text) => format.recognises(file, text)));
}
