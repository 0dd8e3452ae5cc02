//! Serves HTTP with hyper, within bounds on each request's size and time, and on the number of slow clients.

use std::cell::Cell;
use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use http_body_util::{BodyExt, Full};
use hyper::StatusCode;
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::TokioIo;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};
use tokio::task::{self, JoinHandle, LocalSet};
use tokio::time::{sleep, timeout};

use super::http::{Asker, Refusal, Request, Response};

/// The most bytes in a request line and its headers. Cookies that other servers on this machine set count too.
const MAX_HEAD: usize = 32 << 10;
const MAX_BODY: u64 = 1 << 20;

/// How long a client has to send its whole request, and again to take the whole response.
const TIME_LIMIT: Duration = Duration::from_secs(5);
const TICK: Duration = Duration::from_millis(100);

/// The most clients that the server waits for at once. One more displaces the one that has been slowest.
const MAX_WAITING: usize = 64;

/// hyper has no response for a request that stalls.
const TIMED_OUT: &[u8] = b"HTTP/1.1 408 Request Timeout\r\nContent-Type: application/json\r\nContent-Length: 47\r\n\
    Connection: close\r\n\r\n{\"error\":\"the request took too long to arrive\"}";

type Handler = Arc<dyn Fn(&Request) -> Result<Response, Refusal> + Send + Sync>;

/// Where a connection stands, and since when it has waited for its client.
#[derive(Clone, Copy)]
enum Phase {
    Receiving(Instant),
    Working,
    Sending(Instant),
}

struct Connection {
    task: JoinHandle<io::Result<()>>,
    phase: Rc<Cell<Phase>>,
}

impl Connection {
    fn waits_since(&self) -> Option<Instant> {
        match self.phase.get() {
            Phase::Receiving(since) | Phase::Sending(since) => Some(since),
            Phase::Working => None,
        }
    }
}

/// Answers requests for ever. `handler` runs on other threads, and may take its time.
pub fn serve(
    listener: std::net::TcpListener,
    handler: impl Fn(&Request) -> Result<Response, Refusal> + Send + Sync + 'static,
) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    LocalSet::new().block_on(&runtime, async { Ok(accept(TcpListener::from_std(listener)?, Arc::new(handler)).await) })
}

async fn accept(listener: TcpListener, handler: Handler) -> Infallible {
    let mut connections: Vec<Connection> = Vec::new();
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // The machine is short of descriptors, until some connection ends.
            sleep(TICK).await;
            continue;
        };
        connections.retain(|connection| !connection.task.is_finished());
        make_room(&connections);
        let phase = Rc::new(Cell::new(Phase::Receiving(Instant::now())));
        let task = task::spawn_local(exchange(stream, phase.clone(), handler.clone()));
        connections.push(Connection { task, phase });
        // In a burst, requests that have arrived must get their turn before they count as slow.
        task::yield_now().await;
    }
}

/// Drops the slowest client, if the server waits for too many.
fn make_room(connections: &[Connection]) {
    let waiting = connections.iter().filter(|connection| connection.waits_since().is_some());
    if waiting.clone().count() >= MAX_WAITING
        && let Some(slowest) = waiting.min_by_key(|connection| connection.waits_since())
    {
        slowest.task.abort();
    }
}

async fn exchange(mut stream: TcpStream, phase: Rc<Cell<Phase>>, handler: Handler) -> io::Result<()> {
    // Browsers open spare connections, and could take a response on one for the answer to their next request.
    timeout(TIME_LIMIT, stream.peek(&mut [0])).await??;
    let service = service_fn(|request| async {
        let asker = Asker::of(&request);
        let outcome = respond(request, &phase, handler.clone()).await;
        let response = outcome.unwrap_or_else(|refusal| refusal.response(asker));
        phase.set(Phase::Sending(Instant::now()));
        Ok::<_, Infallible>(response.map(Full::new))
    });
    let stalled = {
        let mut http = http1::Builder::new();
        http.keep_alive(false).half_close(true).max_header_size(MAX_HEAD).title_case_headers(true);
        let mut connection = pin!(http.auto_date_header(false).serve_connection(TokioIo::new(&mut stream), service));
        loop {
            match (timeout(TICK, &mut connection).await, phase.get()) {
                (Ok(_), _) => break false,
                (_, Phase::Receiving(since)) if since.elapsed() > TIME_LIMIT => break true,
                (_, Phase::Sending(since)) if since.elapsed() > TIME_LIMIT => return Ok(()),
                _ => {}
            }
        }
    };
    if stalled {
        stream.write_all(TIMED_OUT).await?;
        stream.shutdown().await?;
    }
    // Closing with input unread would reset the connection, and the client could lose a refusal.
    timeout(TIME_LIMIT, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await?.map(drop)
}

async fn respond(
    request: hyper::Request<Incoming>,
    phase: &Cell<Phase>,
    handler: Handler,
) -> Result<Response, Refusal> {
    let (head, body) = request.into_parts();
    let Some(length) = body.size_hint().exact() else {
        return Err(Refusal::new(
            StatusCode::LENGTH_REQUIRED,
            "a body needs a Content-Length, and no Transfer-Encoding",
        ));
    };
    if length > MAX_BODY {
        let cause = format!("what was sent is larger than the limit of {} MiB", MAX_BODY >> 20);
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    let body = body.collect().await.map_err(|_| Refusal::bad_request("the request ends too early"))?;
    phase.set(Phase::Working);
    let work = task::spawn_blocking(move || handler(&Request::from_parts(head, body.to_bytes())));
    work.await.map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, error))?
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{TcpListener, TcpStream};
    use std::sync::Barrier;

    use super::*;

    #[test]
    fn a_crowd_displaces_its_slowest_client_and_no_request_in_work() {
        static WORK: Barrier = Barrier::new(2);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        std::thread::spawn(move || {
            serve(listener, |request| {
                if request.uri() == "/long" {
                    WORK.wait();
                    WORK.wait();
                }
                Ok(crate::app::gui::http::response("text/plain", request.uri().to_string()))
            })
        });
        let connect = || TcpStream::connect(address).unwrap();
        let ask = |mut stream: TcpStream, target: &str| {
            stream.write_all(format!("GET {target} HTTP/1.1\r\n\r\n").as_bytes()).unwrap();
            stream
        };
        let long = ask(connect(), "/long");
        WORK.wait();
        let mut crowd: Vec<_> = (0..=MAX_WAITING).map(|_| connect()).collect();
        assert_eq!(crowd[0].read(&mut [0]).unwrap(), 0);
        assert!(io::read_to_string(ask(crowd.remove(1), "/quick")).unwrap().ends_with("/quick"));
        WORK.wait();
        assert!(io::read_to_string(long).unwrap().ends_with("/long"));
    }
}
