//! Keeps out other web sites, which can make the user's browser send requests to loopback.

use super::http::{Refusal, Request, Status};

/// `Host` gives away a foreign name that was made to resolve to loopback, and `Origin` a foreign page.
pub fn admit(request: &Request, port: u16) -> Result<(), Refusal> {
    if !request.header("Host")?.is_some_and(|host| is_ours(host, port)) {
        return Err(Status::Forbidden.because(format!("the Host must be 127.0.0.1:{port} or localhost:{port}")));
    }
    let is_our_page = |origin: &str| origin.strip_prefix("http://").is_some_and(|host| is_ours(host, port));
    if !request.header("Origin")?.is_none_or(is_our_page) {
        return Err(Status::Forbidden.because("the Origin must be this server's own page"));
    }
    Ok(())
}

fn is_ours(host: &str, port: u16) -> bool {
    let (name, its_port) = host.split_once(':').unwrap_or((host, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && its_port == port.to_string()
}

#[cfg(test)]
mod tests {
    use super::is_ours;

    #[test]
    fn only_the_default_port_may_be_left_out() {
        assert!(is_ours("localhost", 80) && is_ours("localhost:80", 80));
        assert!(!is_ours("localhost", 8080));
    }
}
