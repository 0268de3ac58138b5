export { type DataDocument, Datum } from "../../../skill/facts/datum.ts";
