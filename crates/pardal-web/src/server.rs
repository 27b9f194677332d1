//! Speaks HTTP.

use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use oxhttp::model::{Body, Method, Request, Response, StatusCode};
use pardal_catalogue::Catalogue;
use pardal_core::memory;

use crate::api::Api;
use crate::guard::{Admission, Guard};
use crate::{Preset, page};

/// The longest game, of 10,000 plies, takes under half of this.
const MOST_BYTES: u64 = 256 * 1024;

/// Another program may take a free port before the server does.
const PORTS_TRIED: usize = 10;

/// A browser keeps six connections open, and each has a thread.
const CONNECTIONS_BYTES: usize = 12 << 20;

const BETWEEN_SWEEPS: Duration = Duration::from_secs(1);

const TEXT: &str = "text/plain; charset=utf-8";

/// The page loads and asks nothing but this server, and no other page may hold it.
const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// The board's server, which listens until the process ends.
pub struct Server {
    address: String,
    invitation: String,
    api: Arc<Api>,
}

impl Server {
    /// Listens on this port of 127.0.0.1, or on any free one. The page can name the games and agents
    /// of `catalogue`, and of files and programs only those in `preset`.
    pub fn start(catalogue: &Catalogue, preset: Preset, port: Option<u16>) -> io::Result<Server> {
        let _threads = memory::claim(CONNECTIONS_BYTES).map_err(io::Error::other)?;
        let api = Arc::new(Api::new(catalogue, preset));
        let free = || TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr();
        let on_any = || Server::listen(&api, free()?.port());
        match port.filter(|&port| port > 0) {
            Some(port) => Server::listen(&api, port),
            None => (1..PORTS_TRIED).fold(on_any(), |tried, _| tried.or_else(|_| on_any())),
        }
    }

    fn listen(api: &Arc<Api>, port: u16) -> io::Result<Server> {
        let (guard, answering) = (Guard::new(port)?, Arc::clone(api));
        let (address, invitation) = (guard.address(), guard.invitation());
        oxhttp::Server::new(move |request| respond(&guard, &answering, request))
            .bind((Ipv4Addr::LOCALHOST, port))
            .spawn()?;
        let api = Arc::clone(api);
        Ok(Server {
            address,
            invitation,
            api,
        })
    }

    /// The page's address. It holds a secret, without which nothing is answered.
    pub fn address(&self) -> &str {
        &self.address
    }

    /// An address that leads to the page only once. Start a browser with this one, since other users
    /// can read its command line.
    pub fn invitation(&self) -> &str {
        &self.invitation
    }

    /// Waits for the process to end, and meanwhile stops the work of pages that have gone.
    pub fn wait(self) -> ! {
        loop {
            thread::sleep(BETWEEN_SWEEPS);
            self.api.jobs.sweep(Instant::now());
        }
    }
}

fn respond(guard: &Guard, api: &Api, request: &mut Request<Body>) -> Response<Body> {
    let name = match guard.admit(request) {
        Admission::Granted(name) => name,
        Admission::Invited(path) => {
            let mut onward = response(StatusCode::SEE_OTHER, TEXT, "");
            let path = path.try_into().expect("the secret is hexadecimal");
            onward.headers_mut().insert("location", path);
            return onward;
        }
        Admission::Refused(advice) => return response(StatusCode::FORBIDDEN, TEXT, advice),
    };
    if request.method() != Method::POST {
        return match page::file(&name).filter(|_| request.method() == Method::GET) {
            Some((kind, content)) => response(StatusCode::OK, kind, content),
            None => response(StatusCode::NOT_FOUND, TEXT, "There is no such page."),
        };
    }
    let mut body = Vec::new();
    let read = (request.body_mut().take(MOST_BYTES + 1)).read_to_end(&mut body);
    if body.len() as u64 > MOST_BYTES {
        let limit = format!("that is too long: the limit is {} kB", MOST_BYTES / 1024);
        return response(StatusCode::PAYLOAD_TOO_LARGE, TEXT, limit);
    }
    match (read.map_err(Into::into)).and_then(|_| api.answer(&name, &body)) {
        Ok(answer) => response(StatusCode::OK, "application/json", answer.to_string()),
        Err(refusal) => response(StatusCode::BAD_REQUEST, TEXT, refusal.to_string()),
    }
}

fn response(status: StatusCode, kind: &str, content: impl Into<Body>) -> Response<Body> {
    let start = (Response::builder().status(status)).header("content-type", kind);
    (HEADERS.iter())
        .fold(start, |response, &(name, value)| {
            response.header(name, value)
        })
        .body(content.into())
        .expect("the headers are valid")
}
