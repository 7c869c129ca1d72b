import base64
import importlib.util
import json
from datetime import datetime, timedelta, timezone
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from tests.accounts.people import DOLLAR, at_once, balance, every, refusal
from yuba.accounts.payments import alipay
from yuba.core.errors import NotConfigured

APP, ALIPAY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
RSA2 = (padding.PKCS1v15(), hashes.SHA256())


def signable(fields, charset="utf-8"):
    return "&".join(f"{name}={fields[name]}" for name in sorted(fields)).encode(charset)


def beijing(hours_ago=0):
    return f"{datetime.now(timezone(timedelta(hours=8))) - timedelta(hours=hours_ago):%Y-%m-%d %H:%M:%S}"


@pytest.fixture
def shop(server):
    server.set(
        alipay_app_id="2021", alipay_seller_id="2088", public_url="https://ai.example.test/", yuan_per_dollar=7.1
    )
    public = ALIPAY.public_key().public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)
    secrets = {
        "alipay_private_key": APP.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
        "alipay_public_key": base64.b64encode(public).decode(),
    }
    assert server.api.patch("/integrations", json={"secrets": secrets}).json()["methods"] == ["alipay"]

    def order(client):
        url = client.post("/billing/checkout", json={"method": "alipay", "amount_micro": 10 * DOLLAR}).json()["url"]
        fields = dict(parse_qsl(urlsplit(url).query))
        APP.public_key().verify(base64.b64decode(fields.pop("sign")), signable(fields), *RSA2)
        assert fields["notify_url"] == "https://ai.example.test/api/v1/billing/alipay/notify"
        sale = json.loads(fields["biz_content"])
        trade = {name: sale[name] for name in ("out_trade_no", "total_amount")}
        return trade | {"trade_no": sale["out_trade_no"][4:], "trade_status": "TRADE_SUCCESS"}

    return order


@pytest.fixture
def notify(visitor):
    client = visitor()

    def send(trade, key=ALIPAY, charset="utf-8", **changes):
        usual = {
            "app_id": "2021",
            "seller_id": "2088",
            "notify_time": beijing(),
            "body": "充值 a+b&c",
            "charset": charset,
        }
        fields = usual | trade | changes
        signed = fields | {"sign_type": "RSA2", "sign": base64.b64encode(key.sign(signable(fields, charset), *RSA2))}
        headers = {"content-type": f"application/x-www-form-urlencoded; charset={charset}"}
        return client.post("/billing/alipay/notify", content=urlencode(signed, encoding=charset), headers=headers)

    return send


def test_a_genuine_notification_is_credited_once_at_the_orders_rate(server, member, shop, notify):
    ann = member()
    trade = shop(ann)
    assert trade["total_amount"] == "71.00"
    server.set(yuan_per_dollar=9)
    assert refusal(notify(trade, APP)) == (400, "bad_signature")
    assert refusal(ann.post("/billing/alipay/notify", content=b"sign=\xff&sign_type=RSA2")) == (400, "bad_signature")
    for wrong in ({"app_id": "1"}, {"seller_id": "1"}, {"total_amount": "0.71"}, {"notify_time": beijing(49)}):
        assert notify(trade, **wrong).status_code == 400, wrong
    assert notify(trade, trade_status="WAIT_BUYER_PAY").text == "success"
    assert balance(ann) == 0

    replies = at_once(lambda charset: notify(trade, charset=charset, notify_time=beijing(25)), ["utf-8", "gbk"] * 2)
    assert [each.text for each in replies] == ["success"] * 4
    assert notify(trade, trade_status="TRADE_FINISHED", refund_fee="0.00").text == "success"
    assert balance(ann) == 10 * DOLLAR


def test_refunds_count_once_in_any_order(server, member, shop, notify):
    ann = member()
    trade, unpaid = shop(ann), shop(ann)
    for changes in ({"refund_fee": "35.50"}, {}, {"refund_fee": "7.10"}, {"refund_fee": "35.50"}):
        assert notify(trade, **changes).text == "success"
        assert balance(ann) == 5 * DOLLAR
    notify(trade, trade_status="TRADE_CLOSED", refund_fee="71.00")
    notify(unpaid, trade_status="TRADE_CLOSED")
    assert balance(ann) == 0
    assert [(each["status"], each["refunded"]) for each in every(ann, "/billing/orders")] == [
        ("expired", 0),
        ("paid", 7100),
    ]


def test_a_check_finds_a_lost_notification_and_a_silent_full_refund(server, member, shop, far_end):
    ann = member()
    trade = shop(ann)

    def check(fields, key=ALIPAY):
        signed = json.dumps(fields).encode()
        signature = base64.b64encode(key.sign(signed, *RSA2))
        far_end.pages["/gateway.do"] = b'{"alipay_trade_query_response":%s,"sign":"%s"}' % (signed, signature)
        return server.api.post(f"/billing/payments/{trade['out_trade_no']}/check")

    assert check({"code": "40004", "sub_code": "ACQ.TRADE_NOT_EXIST"}).json()["status"] == "pending"
    assert far_end.asked[0].query["method"] == "alipay.trade.query"
    assert check(trade | {"code": "10000"}, APP).status_code == 502
    assert check(trade | {"code": "10000"}).json()["status"] == "paid"
    assert balance(ann) == 10 * DOLLAR
    assert check(trade | {"code": "10000", "trade_status": "TRADE_CLOSED"}).json()["refunded"] == 7100
    assert balance(ann) == 0


def test_keys_are_read_in_the_forms_that_people_have(monkeypatch):
    older = APP.private_bytes(Encoding.PEM, PrivateFormat.TraditionalOpenSSL, NoEncryption()).decode()
    for typed in (older, older.replace("\n", "\r\n"), older.replace("\n", "\\n"), "".join(older.splitlines()[1:-1])):
        assert alipay.private_key(typed).private_numbers() == APP.private_numbers()
    for typed in (older, "密钥", "abc"):
        with pytest.raises(NotConfigured, match="not an RSA public key"):
            alipay.public_key(typed)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(NotConfigured, match=r'pip install ".\[alipay\]"'):
        alipay.public_key("any")
