"""What the tests of accounts share."""

from concurrent.futures import ThreadPoolExecutor

PASSWORD = "correct horse"
DOLLAR = 10**9


def at_once(work, items):
    with ThreadPoolExecutor(len(items)) as pool:
        return list(pool.map(work, items))


def refusal(reply):
    return reply.status_code, reply.json()["error"]["kind"]


def balance(client):
    return client.get("/billing/wallet").raise_for_status().json()["balance_micro"]


def log_in(client, email="ann@example.com", password=PASSWORD, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return client.post("/login", json={"email": email, "password": password}, headers=headers)


def sign_up(client, email="ann@example.com", password=PASSWORD, **more):
    return client.post("/signup", json={"email": email, "password": password, **more})


def every(client, path, **query):
    items, cursor = [], {}
    while True:
        page = client.get(path, params=query | cursor).raise_for_status().json()
        items += page["items"]
        if not page["next"]:
            return items
        cursor = {"cursor": page["next"]}
