"""A server in multi-user mode. A test that asks for `either_database` runs on both."""

import contextlib

import httpx
import pytest

from tests.accounts.people import PASSWORD
from tests.store.conftest import database_url, postgres_socket  # noqa: F401
from tests.support.site import Site


@pytest.fixture
def far_end():
    """Stands in for Stripe, Alipay and the identity provider."""
    with Site() as site:
        yield site


@pytest.fixture
def either_database(database_url):  # noqa: F811
    return database_url


@pytest.fixture
def env(env, far_end, request):
    url = request.getfixturevalue("either_database") if "either_database" in request.fixturenames else None
    mocks = {"YUBA_STRIPE_URL": far_end.url, "YUBA_ALIPAY_GATEWAY": f"{far_end.url}/gateway.do"}
    return env | mocks | {"YUBA_DATABASE_URL": url or ""}


@pytest.fixture
def server(server):
    server.set = lambda **settings: server.api.patch("/settings", json=settings).raise_for_status()
    server.set(auth_mode="multi-user")
    return server


@pytest.fixture
def visitor(server):
    """Makes a client with no key, and with cookies of its own."""
    with contextlib.ExitStack() as stack:
        yield lambda **more: stack.enter_context(
            httpx.Client(base_url=f"{server.url}/api/v1", trust_env=False, timeout=60, **more)
        )


@pytest.fixture
def member(server, visitor):
    """Makes a member, and returns their signed-in client."""

    def make(email="ann@example.com", **more):
        client = visitor()
        client.id = server.post("/users", email=email, password=PASSWORD, **more)["id"]
        client.post("/login", json={"email": email, "password": PASSWORD}).raise_for_status()
        return client

    return make
