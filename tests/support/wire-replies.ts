export const events =
  (...list) =>
  (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const data of list) response.write(`data: ${typeof data === 'string' ? data : JSON.stringify(data)}\n\n`);
    response.end();
  };

export const json =
  (status, body, headers = {}) =>
  (response) =>
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
