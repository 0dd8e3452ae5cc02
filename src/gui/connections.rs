//! Gives each connection a thread and a deadline, so that none can hold up another.

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::http::{Refusal, Request, Response};

/// How long a client has to send its whole request, and again to take the whole response.
const PATIENCE: Duration = Duration::from_secs(5);

/// The most clients that the server waits for at once. One more displaces the one that has been slowest.
const MAX_WAITING: usize = 64;

/// Answers requests for ever.
pub fn serve(listener: &TcpListener, answer: impl Fn(&Request) -> Result<Response, Refusal> + Sync) -> ! {
    let lobby = Lobby::default();
    thread::scope(|scope| {
        loop {
            let started = listener.accept().and_then(|(stream, _)| {
                let sender = lobby.wait_for(&stream)?;
                let (lobby, answer) = (&lobby, &answer);
                thread::Builder::new().spawn_scoped(scope, move || exchange(&stream, sender, lobby, answer))
            });
            // The machine is short of threads or descriptors, until some connection ends.
            if started.is_err() {
                thread::sleep(Duration::from_millis(50));
            }
        }
    })
}

fn exchange(
    stream: &TcpStream,
    mut sender: Client,
    lobby: &Lobby,
    answer: impl Fn(&Request) -> Result<Response, Refusal>,
) -> io::Result<()> {
    // Browsers open spare connections, and could take a response on one for the answer to their next request.
    if sender.timed()?.peek(&mut [0])? == 0 {
        return Ok(());
    }
    let request = Request::read(&mut sender);
    drop(sender);
    let head_only = request.as_ref().is_ok_and(|request| request.method == "HEAD");
    let response = request.and_then(|request| answer(&request)).unwrap_or_else(Response::from);

    let mut receiver = lobby.wait_for(stream)?;
    receiver.write_all(&[response.head().as_bytes(), if head_only { &[] } else { response.body() }].concat())?;
    // Closing with input unread would reset the connection, and the client could lose a refusal.
    stream.shutdown(Shutdown::Write)?;
    io::copy(&mut receiver, &mut io::sink()).map(drop)
}

/// The clients that the server is waiting for, longest first.
#[derive(Default)]
struct Lobby(Mutex<VecDeque<Weak<TcpStream>>>);

impl Lobby {
    fn wait_for(&self, stream: &TcpStream) -> io::Result<Client> {
        let stream = Arc::new(stream.try_clone()?);
        let mut waiting = self.0.lock().expect("no holder of this lock panics");
        waiting.retain(|client| client.strong_count() > 0);
        if waiting.len() == MAX_WAITING
            && let Some(slowest) = waiting.pop_front().and_then(|client| client.upgrade())
        {
            _ = slowest.shutdown(Shutdown::Both);
        }
        waiting.push_back(Arc::downgrade(&stream));
        Ok(Client { stream, deadline: Instant::now() + PATIENCE })
    }
}

/// A place in the lobby. One deadline covers all its reads and writes, so a trickle of bytes does not extend it.
struct Client {
    stream: Arc<TcpStream>,
    deadline: Instant,
}

impl Client {
    fn timed(&self) -> io::Result<&TcpStream> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.set_write_timeout(Some(left))?;
        Ok(&self.stream)
    }
}

impl Read for Client {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.timed()?.read(buffer)
    }
}

impl Write for Client {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.timed()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn pair(listener: &TcpListener) -> (TcpStream, TcpStream) {
        (TcpStream::connect(listener.local_addr().unwrap()).unwrap(), listener.accept().unwrap().0)
    }

    #[test]
    fn a_full_lobby_drops_only_its_slowest_client() {
        let (listener, lobby) = (TcpListener::bind("127.0.0.1:0").unwrap(), Lobby::default());
        let mut pairs: Vec<_> = (0..=MAX_WAITING).map(|_| pair(&listener)).collect();
        let _places: Vec<_> = pairs.iter().map(|(_, ours)| lobby.wait_for(ours).unwrap()).collect();
        let open: Vec<_> = pairs.iter_mut().map(|(_, ours)| ours.write(b"?").is_ok()).collect();
        assert_eq!(open, [&[false][..], &[true; MAX_WAITING]].concat());
    }

    #[test]
    fn a_long_thought_delays_nobody_and_outlasts_a_crowd() {
        static THOUGHT: Barrier = Barrier::new(2);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap();
        thread::spawn(move || {
            serve(&listener, |request| {
                if request.target == "/think" {
                    THOUGHT.wait();
                    THOUGHT.wait();
                }
                Ok(Response::new("text/plain", request.target.as_str()))
            })
        });
        let ask = |target| {
            let mut stream = TcpStream::connect(address).unwrap();
            stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
            write!(stream, "GET {target} HTTP/1.1\r\n\r\n").unwrap();
            stream
        };
        let thinking = ask("/think");
        THOUGHT.wait();
        let _crowd: Vec<_> = (0..=MAX_WAITING).map(|_| TcpStream::connect(address).unwrap()).collect();
        assert!(io::read_to_string(ask("/quick")).unwrap().ends_with("/quick"));
        THOUGHT.wait();
        assert!(io::read_to_string(thinking).unwrap().ends_with("/think"));
    }
}
