// Requests to our own server. A request is {path, parameters, body}, and a refusal is an Error in the server's words.

export class NoAnswer extends Error {
  message = "The server does not answer. Is it still running?";
}

export async function send({ path, parameters = {}, body }, signal) {
  const headers = typeof body === "string" ? { "Content-Type": "text/plain; charset=utf-8" } : {};
  const method = body === undefined ? "GET" : "POST";
  let response, content;
  try {
    response = await fetch(`${path}?${new URLSearchParams(parameters)}`, { method, body, headers, signal });
    content = await response.blob();
  } catch {
    throw new NoAnswer();
  }
  if (response.ok) return { content, headers: response.headers };
  if (content.type !== "application/json") throw new NoAnswer(); // a proxy speaks for it
  const { error, line, column } = JSON.parse(await content.text());
  throw Object.assign(new Error(error), { status: response.status, position: line ? { line, column } : null });
}

export const textOf = async (request, signal) => (await send(request, signal)).content.text();

export const jsonOf = async (request, signal) => JSON.parse(await textOf(request, signal));

// One job at a time, of which the newest wins: starting another stops the last, whose outcome is never reported.
export class Newest {
  #controller = null;

  async run(job, report) {
    this.stop();
    const { signal } = (this.#controller = new AbortController());
    const outcome = await job(signal).then(
      (value) => ({ value }),
      (error) => ({ error }),
    );
    if (!signal.aborted) report(outcome);
  }

  stop() {
    this.#controller?.abort();
  }
}
