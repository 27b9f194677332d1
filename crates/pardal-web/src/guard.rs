//! Tells the board's own page from any other.

use std::io;

use oxhttp::model::{Body, Request};

const HTTP_PORT: u16 = 80;

pub(crate) struct Guard {
    port: u16,
    /// Keeps out other users of this machine, and other sites' pages.
    secret: String,
}

impl Guard {
    pub(crate) fn new(port: u16) -> io::Result<Guard> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        let secret = format!("{:032x}", u128::from_le_bytes(bytes));
        Ok(Guard { port, secret })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    /// What the request asks for, if it may be answered.
    pub(crate) fn admit<'a>(&self, request: &'a Request<Body>) -> Option<&'a str> {
        let host = request.headers().get("host")?.to_str().ok()?;
        let (name, port) = match host.split_once(':') {
            Some((name, port)) => (name, port.parse().ok()?),
            None => (host, HTTP_PORT),
        };
        // A site can point its own name at this machine, but its requests still bear that name.
        let is_here = ["127.0.0.1", "localhost"].contains(&name) && port == self.port;
        let mut origins = request.headers().get_all("origin").iter();
        let is_own = origins.all(|origin| *origin == format!("http://{host}"));
        let (secret, asked) = request.uri().path().strip_prefix('/')?.split_once('/')?;
        (is_here && is_own && secret == self.secret).then_some(asked)
    }
}
