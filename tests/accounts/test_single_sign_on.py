import base64
import hashlib
import json
import time
from urllib.parse import parse_qsl, urlsplit

import pytest
from joserfc import jwk, jwt

from tests.accounts.people import DOLLAR, PASSWORD, balance, log_in, refusal, sign_up

KEY, OTHER_KEY = (jwk.RSAKey.generate_key(2048, {"kid": "one"}) for _ in range(2))
DISCOVERY = "/.well-known/openid-configuration"


def encoded(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def signed(claims, key=KEY):
    return jwt.encode({"alg": "RS256", "kid": "one"}, claims, key)


@pytest.fixture
def sign_on(server, far_end):
    """Takes a browser to the provider and back, and returns where it ends up."""
    server.set(oidc_issuer=f"{far_end.url}/", oidc_client_id="yuba", oidc_label="Acme", sign_up="open")
    server.api.patch("/integrations", json={"secrets": {"oidc_client_secret": "s3/cret"}}).raise_for_status()
    paths = {"authorization_endpoint": "auth", "token_endpoint": "token", "jwks_uri": "keys", "userinfo_endpoint": "me"}
    far_end.pages[DISCOVERY] = {"issuer": far_end.url} | {name: f"{far_end.url}/{to}" for name, to in paths.items()}
    far_end.pages["/keys"] = {"keys": [KEY.as_dict(private=False)]}

    def go(browser, *, start="/oidc/start", body=None, back_in=None, sign=signed, **changes):
        url = browser.post(start, json=body or {}).raise_for_status().json()["url"]
        query, at = dict(parse_qsl(urlsplit(url).query)), int(time.time())
        usual = {"iss": far_end.url, "aud": "yuba", "sub": "1", "nonce": query["nonce"], "iat": at, "exp": at + 300}
        claims = usual | {"email": "Ann@example.com", "email_verified": True} | changes

        def token(asked):
            form = dict(parse_qsl(asked.body.decode()))
            given = (
                encoded(hashlib.sha256(form["code_verifier"].encode()).digest()),
                form["redirect_uri"],
                form["code"],
            )
            is_client = asked.headers["authorization"] == "Basic " + base64.b64encode(b"yuba:s3%2Fcret").decode()
            if not is_client or given != (query["code_challenge"], query["redirect_uri"], "c0de"):
                return 400, {"error": "invalid_grant"}
            return {"id_token": sign({name: value for name, value in claims.items() if value is not None})}

        far_end.pages["/token"] = token
        reply = (back_in or browser).get(query["redirect_uri"], params={"code": "c0de", "state": query["state"]})
        page, _, proof = reply.headers["location"].partition("#proof=")
        if proof:
            browser.headers["x-yuba-proof"] = proof
        return page

    return go


def test_it_obeys_the_policy_and_knows_a_person_by_their_subject(either_database, server, visitor, sign_on, far_end):
    ann = visitor()
    assert ann.get("/login").json()["oidc_label"] == "Acme"
    server.set(sign_up="closed", welcome_credit_micro=DOLLAR)
    assert sign_on(ann) == "/login?error=sign_up_closed"
    server.set(sign_up="invitation")
    assert sign_on(ann) == "/login?error=invitation_needed"
    far_end.pages["/me"] = {"sub": "2", "email": "ann@example.com"}
    assert sign_on(ann, email=None) == "/login?error=no_email"
    far_end.pages["/me"] = {"sub": "1", "email": "ann@example.com"}
    assert sign_on(ann, email=None, body={"invitation": server.post("/invitations")["code"]}) == "/"
    me = ann.get("/me").json()
    assert (me["email"], me["role"], me["has_oidc"], balance(ann)) == ("ann@example.com", "member", True, DOLLAR)
    assert log_in(visitor(), password="").status_code == 401
    assert ann.delete("/me/oidc").status_code == 409

    assert sign_on(later := visitor(), email="renamed@example.com") == "/"
    assert later.get("/me").json()["id"] == me["id"]
    server.api.patch(f"/users/{me['id']}", json={"disabled": True}).raise_for_status()
    assert sign_on(visitor()) == "/login?error=disabled"


def test_a_token_or_a_state_that_is_not_right_signs_nobody_in(server, visitor, sign_on, far_end):
    browser = visitor()
    for wrong in (
        {"iss": "https://other.test"},
        {"aud": "other"},
        {"aud": ["yuba", "other"]},
        {"azp": "other"},
        {"nonce": "other"},
        {"nonce": None},
        {"exp": 1},
        {"exp": None},
        {"sub": "\0"},
        {"sign": lambda claims: signed(claims, OTHER_KEY)},
        {"sign": lambda claims: jwt.encode({"alg": "HS256"}, claims, jwk.OctKey.import_key(b"k" * 32))},
        {"sign": lambda claims: encoded(b'{"alg":"none"}') + f".{encoded(json.dumps(claims).encode())}."},
        {"sign": lambda claims: "好"},
    ):
        assert sign_on(browser, **wrong) == "/login?error=oidc_failed", wrong
    assert sign_on(visitor(), back_in=browser) == "/login?error=oidc_expired"
    browser.post("/oidc/start", json={})
    assert sign_on(visitor(), back_in=browser) == "/login?error=oidc_expired"
    assert (browser.get("/me").status_code, len(server.get("/users")["items"])) == (401, 1)
    assert sign_on(browser) == "/"

    far_end.pages[DISCOVERY] |= {"issuer": "https://other.test"}
    assert refusal(browser.post("/oidc/start", json={})) == (409, "bad_settings")
    far_end.pages[DISCOVERY] = b"<html>"
    assert browser.post("/oidc/start", json={}).status_code == 502
    server.set(oidc_issuer=f"{far_end.url}/another")
    assert server.get("/integrations")["secrets"]["oidc_client_secret"] is None


def test_an_address_leads_to_an_account_only_if_both_sides_vouch_for_it(server, visitor, sign_on):
    ann_id = server.post("/users", email="ann@example.com")["id"]
    for verified in (False, None, "false"):
        assert sign_on(visitor(), email_verified=verified) == "/login?error=email_taken"
    assert sign_on(ann := visitor()) == "/"
    assert ann.get("/me").json()["id"] == ann_id
    assert sign_on(visitor(), sub="her successor") == "/login?error=email_taken"

    bob_id, as_bob = sign_up(bob := visitor(), "bob@example.com").json()["id"], {"sub": "2", "email": "bob@example.com"}
    assert sign_on(visitor(), **as_bob) == "/login?error=email_taken"
    assert sign_on(bob, start="/me/oidc") == "/dashboard/account?error=identity_taken"
    assert sign_on(bob, start="/me/oidc", **as_bob) == "/dashboard/account"
    assert sign_on(again := visitor(), **as_bob) == "/"
    assert again.get("/me").json()["id"] == bob_id
    assert again.delete("/me/oidc").status_code == 204
    assert ann.patch("/me", json={"password": PASSWORD}).json()["has_password"]
