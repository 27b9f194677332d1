//! The server of `pardal play --web`. The page's own tests are in `pardal-web/tests/browser`.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::{self, assert_refused, output};
use crate::workspace::Workspace;

struct Server {
    child: Child,
    port: u16,
    /// The page's path, with its secret.
    path: String,
}

impl Server {
    fn start(space: &Workspace, flags: &[&str]) -> Server {
        let mut command = space.command("play --web --no-open");
        command.args(flags).env("PARDAL_CACHE", space.path("cache"));
        Server::of(command)
    }

    fn of(mut command: Command) -> Server {
        let command = command.stdout(Stdio::piped()).stderr(Stdio::null());
        let (mut child, mut line) = (command.spawn().unwrap(), String::new());
        let mut printed = BufReader::new(child.stdout.take().unwrap());
        printed.read_line(&mut line).unwrap();
        let rest = line.trim().strip_prefix("http://127.0.0.1:").unwrap();
        let (port, path) = rest.split_at(rest.find('/').unwrap());
        let (port, path) = (port.parse().unwrap(), path.to_owned());
        Server { child, port, path }
    }

    /// The status, and the whole response.
    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let ending = format!("connection: close\r\ncontent-length: {}", body.len());
        let whole = format!("{request} HTTP/1.1\r\n{headers}\r\n{ending}\r\n\r\n{body}");
        stream.write_all(whole.as_bytes()).unwrap();
        let mut response = String::new();
        stream.read_to_string(&mut response).unwrap();
        (response[9..12].parse().unwrap(), response)
    }

    fn host(&self) -> String {
        format!("host: 127.0.0.1:{}", self.port)
    }

    fn ask(&self, question: &str, body: Value) -> Result<Value, String> {
        let request = format!("POST {}{question}", self.path);
        let (status, response) = self.send(&request, &self.host(), &body.to_string());
        let (_, content) = response.split_once("\r\n\r\n").unwrap();
        match status {
            200 => Ok(serde_json::from_str(content).unwrap()),
            _ => Err(content.to_owned()),
        }
    }

    /// Starts a task, and gives its job.
    fn order(&self, game: &str, moves: &str, mut task: Value) -> Value {
        (task["game"], task["moves"], task["seed"]) = (game.into(), moves.into(), "1".into());
        task["patient"] = (task["patient"] == true).into();
        self.ask("order", task).unwrap()
    }

    fn end_of(&self, job: Value) -> Value {
        let mut polls = std::iter::repeat_with(|| self.ask("poll", job.clone()).unwrap());
        polls.find(|news| news["working"] != true).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start(&Workspace::new(), &[]);
    let (path, host, port) = (&server.path, server.host(), server.port);
    let own = format!("{host}\r\norigin: http://127.0.0.1:{port}");
    for (method, name) in [("GET", ""), ("GET", "outline.js"), ("POST", "menu")] {
        let status = |path: &str, headers: &str| {
            let request = format!("{method} {path}{name}");
            server.send(&request, headers, "").0
        };
        assert_eq!(status(path, &own), 200);
        assert_eq!(status(path, &format!("host: localhost:{port}")), 200);
        assert_eq!(
            status(path, "host: localhost:1\r\norigin: http://localhost:1"),
            200,
            "a forwarded port"
        );
        for wrong in ["/", "//", &format!("/{}/", "0".repeat(32))] {
            assert_eq!(status(wrong, &own), 403, "{wrong}");
        }
        for foreign in [
            format!("host: other.example:{port}"),
            format!("{host}\r\norigin: http://other.example"),
            format!("{host}\r\norigin: http://127.0.0.1"),
            format!("{host}\r\norigin: null"),
        ] {
            assert_eq!(status(path, &foreign), 403, "{foreign}");
        }
    }
    let (_, page) = server.send(&format!("GET {path}"), &own, "");
    assert!(page.contains("default-src 'self'") && page.contains("frame-ancestors 'none'"));
    assert_ne!(Server::start(&Workspace::new(), &[]).path, server.path);
}

#[cfg(target_os = "linux")]
#[test]
fn the_browser_gets_a_token_that_works_once() {
    use std::os::unix::fs::PermissionsExt;

    let space = Workspace::new();
    space.write("xdg-open", "#!/bin/sh\necho \"$@\" > opened\n");
    std::fs::set_permissions(space.path("xdg-open"), PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = space.command("play --web");
    command.env("PATH", space.path(""));
    let server = Server::of(command);
    let noted = || std::fs::read_to_string(space.path("opened")).unwrap_or_default();
    let opened = std::iter::repeat_with(noted)
        .find(|line| line.ends_with('\n'))
        .unwrap();
    assert!(!opened.contains(server.path.trim_matches('/')));

    let origin = format!("http://127.0.0.1:{}", server.port);
    let token = opened.trim().strip_prefix(&origin).unwrap();
    let get = |path: &str| server.send(&format!("GET {path}"), &server.host(), "");
    assert_eq!(get(&format!("{token}main.js")).0, 403);
    assert_eq!(
        server
            .send(&format!("GET {token}"), "host: other.example", "")
            .0,
        403
    );
    let (status, first) = get(token);
    assert!(status == 303 && first.contains(&format!("location: {}\r\n", server.path)));
    assert!(!first.contains("set-cookie"));
    let (status, second) = get(token);
    assert!(status == 403 && !second.contains(&server.path));
    assert_eq!([get(&server.path).0, get(&server.path).0], [200; 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn tasks_that_run_out_of_memory_fail_and_the_server_goes_on() {
    let space = Workspace::new();
    let server = Server::of(crate::memory::limited(&space, 300, "play --web --no-open"));
    let greedy_for_memory = json!({
        "task": "think", "agent": "pns:nodes=1e9,memory=16000",
        "game": "pentomino", "moves": "", "seed": "1", "patient": false,
    });
    let orders = Vec::from_iter((0..32).map(|_| server.ask("order", greedy_for_memory.clone())));
    for order in orders {
        let error = order.map_or_else(|refusal| refusal, |job| server.end_of(job).to_string());
        assert!(error.contains("out of memory"), "{error}");
    }
    let job = server.order(
        "leopards",
        "1. b0!",
        json!({ "task": "think", "agent": "mcts" }),
    );
    assert!(server.end_of(job)["result"]["chosen"].is_string());
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_loopback_alone() {
    let server = Server::start(&Workspace::new(), &[]);
    let sockets = std::fs::read_to_string("/proc/net/tcp").unwrap();
    let port = format!(":{:04X}", server.port);
    let listening = sockets.lines().filter_map(|line| {
        let fields = Vec::from_iter(line.split_whitespace());
        fields[1].strip_suffix(&port).filter(|_| fields[3] == "0A")
    });
    assert_eq!(Vec::from_iter(listening), ["0100007F"]);
}

#[test]
fn the_page_reaches_no_file_that_the_command_line_did_not_name() {
    let space = Workspace::new();
    for name in ["named.toml", "other.toml"] {
        space.write(name, &output(&["list", "--file", "kaooa"]));
    }
    space.write("shape.txt", &"######\n".repeat(10));
    let server = Server::start(&space, &["--game", "named.toml"]);
    let open = |game: &str| server.ask("position", json!({ "game": game, "moves": "" }));
    assert_eq!(open("named.toml:max-plies=9").unwrap()["mover"], "crows");
    let pair = |agent: &str| json!({ "game": "leopards", "agent": agent });
    for refusal in [
        open("other.toml"),
        open(space.path("other.toml").to_str().unwrap()),
        server.ask("agent", pair("net.safetensors")),
    ] {
        assert!(refusal.unwrap_err().contains("opens no file"));
    }
    assert!(server.ask("shape", json!({ "text": "shape.txt" })).is_err());
    for name in ["named.toml", "../named.toml"] {
        let request = format!("GET {}{name}", server.path);
        assert_eq!(server.send(&request, &server.host(), "").0, 404);
    }
}

#[cfg(unix)]
#[test]
fn the_page_starts_no_program_that_the_command_line_did_not_name() {
    let space = Workspace::new();
    space.write("agent.sh", include_str!("../data/agent.sh"));
    let named = "{ name = 'Mine', command = ['sh', 'agent.sh', 'good'] }";
    let server = Server::start(&space, &["--agent", named]);
    let think = |agent: &str| {
        server.end_of(server.order("leopards", "", json!({ "task": "think", "agent": agent })))
    };
    assert!(think("Mine")["result"]["chosen"].is_string());
    assert!(think("{ name = 'Mine', command = ['touch', 'started'] }")["error"].is_string());
    assert!(!space.path("started").exists());
}

#[test]
fn mistakes_are_told() {
    let server = Server::start(&Workspace::new(), &[]);
    let open = |moves: &str| server.ask("position", json!({ "game": "leopards", "moves": moves }));
    assert!(open("1. b0 2. b0").unwrap_err().contains("move 2, `b0`"));
    assert!(open(&" ".repeat(300_000)).unwrap_err().contains("256 kB"));
    assert!(server.ask("order", json!([])).is_err());

    assert_refused(&["play", "--web", "--agent", "mtcs"], "did you mean `mcts`");
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    let line = format!("play --web --no-open --port {port}");
    Workspace::new().says(1, &line, &format!("cannot listen on port {port}"));
}

#[test]
fn a_search_and_a_solve_of_hours_can_be_stopped() {
    let server = Server::start(&Workspace::new(), &[]);
    let stopped = |game, task| {
        let job = server.order(game, "", task);
        assert_eq!(server.ask("poll", job.clone()).unwrap()["working"], true);
        server.ask("stop", job.clone()).unwrap();
        server.end_of(job)
    };
    let search = json!({ "task": "think", "agent": "alphabeta:depth=12" });
    assert!(stopped("pentomino", search)["result"]["chosen"].is_string());
    for solve in [
        json!({ "task": "think", "agent": "perfect" }),
        json!({ "task": "values", "patient": true }),
    ] {
        assert_eq!(stopped("pentomino-draft:board=9x7", solve)["stopped"], true);
    }
}

#[test]
fn a_long_solve_waits_for_consent() {
    let space = Workspace::new();
    let server = Server::start(&space, &[]);
    for (game, moves, cost) in [
        ("bagh-chal", "", "GB of memory"),
        ("pentomino-draft:board=9x7", "", "hours"),
        ("pentomino-draft", "F I L N P T U V W X Y Z", "placement"),
    ] {
        let end = server.end_of(server.order(game, moves, json!({ "task": "values" })));
        assert!(end["result"]["cost"].as_str().unwrap().contains(cost));
    }
    assert_eq!(space.path("cache").read_dir().unwrap().count(), 0);
    let job = server.order(
        "bagh-chal",
        "",
        json!({ "task": "values", "patient": true }),
    );
    while server.ask("poll", job.clone()).unwrap()["built"].is_null() {}
    server.ask("stop", job.clone()).unwrap();
    assert_eq!(server.end_of(job)["stopped"], true);
}

#[test]
fn the_values_are_the_solvers() {
    let server = Server::start(&Workspace::new(), &[]);
    for (game, moves) in [("leopards", "b0 a1 b0xa2"), ("pentomino:board=5x5", "")] {
        let end = server.end_of(server.order(game, moves, json!({ "task": "values" })));
        let values = end["result"]["moves"].as_array().unwrap();
        let legal = output(&["moves", "--game", game, "--moves", moves]);
        assert_eq!(values.len(), legal.lines().count());
        let mover = ["first", "second"][moves.split_whitespace().count() % 2];
        let every = values.len().div_ceil(12);
        for (value, played) in values.iter().zip(legal.lines()).step_by(every) {
            let after = format!("{moves} {played}");
            let solved = support::json(&["solve", "--game", game, "--moves", &after, "--json"]);
            let sign = match solved["winner"].as_str().unwrap() {
                "draw" => 0,
                winner if winner == mover => 1,
                _ => -1,
            };
            let plies = solved["plies"].as_u64().map(|plies| plies + 1);
            assert_eq!(*value, json!([sign, plies]), "{after}");
        }
    }
}
