// Runs Adobe's validator over the pages in a JSON Lines file, once each, and prints the CPU seconds that it took
// and each page's issues as [severity, message].
import { readFileSync } from "node:fs";
import Validator from "@adobe/structured-data-validator";
import WebAutoExtractor from "@marbec/web-auto-extractor";

const [pagesFile, vocabularyFile] = process.argv.slice(2);
const validator = new Validator(JSON.parse(readFileSync(vocabularyFile, "utf8")));

async function issuesOf(html) {
  try {
    const data = new WebAutoExtractor({ addLocation: true, embedSource: ["rdfa", "microdata"] }).parse(html);
    return (await validator.validate(data)).map((issue) => [issue.severity, issue.issueMessage]);
  } catch (error) {
    return [["CRASH", error.message]];
  }
}

const pages = readFileSync(pagesFile, "utf8").trim().split("\n").map((line) => JSON.parse(line));
await issuesOf('<p itemscope itemtype="https://schema.org/Product">');
const start = process.cpuUsage();
const issues = [];
for (const html of pages) issues.push(await issuesOf(html));
const { user, system } = process.cpuUsage(start);
console.log(JSON.stringify({ seconds: (user + system) / 1e6, issues }));
