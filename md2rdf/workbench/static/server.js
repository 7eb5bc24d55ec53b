// Requests to our own server. A refusal becomes an Error with the server's words.

export async function post(path, parameters, body, { headers = {}, signal } = {}) {
  const textual = typeof body === "string" ? { "Content-Type": "text/html; charset=utf-8" } : {};
  const address = `${path}?${new URLSearchParams(parameters)}`;
  let response;
  try {
    response = await fetch(address, { method: "POST", body, headers: { ...textual, ...headers }, signal });
  } catch (error) {
    throw error.name === "AbortError" ? error : new Error("The server does not answer. Is md2rdf serve still running?");
  }
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return { ...answer, note: response.headers.get("MD2RDF-Note") };
}
