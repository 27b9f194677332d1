//! Tells the board's own page from any other.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use oxhttp::model::{Body, Request};

pub(crate) struct Guard {
    port: u16,
    /// Keeps out other users of this machine, and other sites' pages. It stands in the page's path,
    /// since a cookie would go to every port of this machine.
    secret: String,
    /// Buys the secret, once.
    token: String,
    is_token_spent: AtomicBool,
}

/// What becomes of a request.
pub(crate) enum Admission {
    /// It may have what has this name.
    Granted(String),
    /// It has spent the token, and is sent on to this path.
    Invited(String),
    /// It gets only this advice.
    Refused(&'static str),
}

impl Guard {
    pub(crate) fn new(port: u16) -> io::Result<Guard> {
        Ok(Guard {
            port,
            secret: random_word()?,
            token: random_word()?,
            is_token_spent: AtomicBool::new(false),
        })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.secret)
    }

    pub(crate) fn invitation(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.port, self.token)
    }

    pub(crate) fn admit(&self, request: &Request<Body>) -> Admission {
        match self.key_and_name(request) {
            Some((key, name)) if key == self.secret => Admission::Granted(name.to_owned()),
            Some((key, "")) if key == self.token => {
                match self.is_token_spent.swap(true, Ordering::Relaxed) {
                    false => Admission::Invited(format!("/{}/", self.secret)),
                    true => Admission::Refused(
                        "This address works once, and has been used. If that was not you, end \
                         `pardal play --web` and start it again. Otherwise open the address that it \
                         printed.",
                    ),
                }
            }
            _ => Admission::Refused("Open the whole address that `pardal play --web` printed."),
        }
    }

    /// The two parts of the request's path, unless it comes from another site.
    fn key_and_name<'a>(&self, request: &'a Request<Body>) -> Option<(&'a str, &'a str)> {
        let host = request.headers().get("host")?.to_str().ok()?;
        // A site can point its own name at this machine, but its requests still bear that name. The port
        // may be a forwarded one.
        let is_here = ["127.0.0.1", "localhost"].contains(&host.split(':').next()?);
        let mut origins = request.headers().get_all("origin").iter();
        let is_own = origins.all(|origin| *origin == format!("http://{host}"));
        let path = request.uri().path().strip_prefix('/')?;
        path.split_once('/').filter(|_| is_here && is_own)
    }
}

fn random_word() -> io::Result<String> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bytes)))
}
