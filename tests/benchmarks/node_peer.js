// Prints the CPU seconds that microdata-rdf-streaming-parser takes over the pages in a JSON Lines file:
// the best of three turns on each page, with the text already decoded.
const { readFileSync } = require("node:fs");
const { MicrodataRdfParser } = require("microdata-rdf-streaming-parser");

const parse = (html, baseIRI) =>
  new Promise((done) => new MicrodataRdfParser({ baseIRI }).on("data", () => {}).on("error", done).on("end", done).end(html));

(async () => {
  let total = 0;
  for (const line of readFileSync(process.argv[2], "utf8").trim().split("\n")) {
    const [url, html] = JSON.parse(line);
    let best = Infinity;
    for (let turn = 0; turn < 3; turn++) {
      const start = process.cpuUsage();
      await parse(html, url);
      const { user, system } = process.cpuUsage(start);
      best = Math.min(best, (user + system) / 1e6);
    }
    total += best;
  }
  console.log(total);
})();
