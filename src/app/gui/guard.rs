//! Keeps out other web sites, which can make the user's browser send requests to loopback.

use hyper::StatusCode;

use super::http::{Refusal, Request};

/// `Host` gives away a foreign name that was made to resolve to loopback, and `Origin` a foreign page.
pub fn admit(request: &Request, port: u16) -> Result<(), Refusal> {
    if !header(request, "Host")?.is_some_and(|host| is_ours(host, port)) {
        return Err(Refusal::new(
            StatusCode::FORBIDDEN,
            format!("the Host must be 127.0.0.1:{port} or localhost:{port}"),
        ));
    }
    let is_our_page = |origin: &str| origin.strip_prefix("http://").is_some_and(|host| is_ours(host, port));
    if !header(request, "Origin")?.is_none_or(is_our_page) {
        return Err(Refusal::new(StatusCode::FORBIDDEN, "the Origin must be this server's own page"));
    }
    Ok(())
}

/// The value of a header that may not be repeated.
fn header<'a>(request: &'a Request, name: &str) -> Result<Option<&'a str>, Refusal> {
    let mut values = request.headers().get_all(name).iter().map(|value| value.to_str().unwrap_or_default());
    match (values.next(), values.next()) {
        (first, None) => Ok(first),
        _ => Err(Refusal::bad_request(format!("the request has more than one {name} header"))),
    }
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
