# Wrong on purpose, and never run: each Ruff and mypy rule in the catalogue must report something here.
pkg/__init__.py: ""
pkg/lint.py: |
  import sys, os
  import asyncio, datetime, hashlib, logging, pdb, pickle, pprint, random, ssl, subprocess, tarfile, tempfile, time
  import urllib.request
  from typing import Any
  import jinja2, markupsafe, paramiko, pytest, requests, yaml
  from Crypto.Cipher import DES
  from cryptography.hazmat.primitives.asymmetric import rsa
  from cryptography.hazmat.primitives.ciphers import modes
  from django.utils.safestring import mark_safe
  from other import _hidden
  from math import *
  total = 0
  import json
  password = "example"
  # TODO: finish
  # FIXME: mend
  # total = compute(1, 2)
  first = 1  # type: ignore
  second = 2  # noqa
  third = 3  # noqa: PGH003

  class lower_case:
      items = []
      size = 1
      size = 2
      def __eq__(self, other):
          return other._secret

  def twice(): ...
  def twice(): ...

  def documented(a, b):
      """Add.

      Args:
          a: One.
          c: Another.
      """
      if a:
          raise ValueError(b)
      return a

  async def blocking(url):
      requests.get(url, verify=False)
      subprocess.run(url, shell=True)
      open(url).read()
      time.sleep(1)
      asyncio.create_task(blocking(url))

  def Unsafe(Text, id, token="example", seen=[], extra: Any = None, unused=None):
      import re
      exec(Text), eval(Text), pickle.loads(Text), yaml.load(Text), os.system(Text)
      twice(shell=True, password="example")
      mark_safe(Text), markupsafe.Markup(Text), jinja2.Environment(autoescape=False)
      os.chmod("/tmp/example", 0o777), tempfile.mktemp(), tarfile.open(Text).extractall()
      ssl._create_unverified_context(), urllib.request.urlopen(Text)
      client = paramiko.SSHClient()
      client.set_missing_host_key_policy(paramiko.AutoAddPolicy)
      DES.new(Text), modes.ECB(Text), random.random(), hashlib.md5(Text), rsa.generate_private_key(65537, 512)
      Query = f"SELECT * FROM users WHERE id = {id}"
      pdb.set_trace(), print(id), pprint.pprint(id), _hidden()

  def formats(name):
      logging.warning("%s", name, name)
      logging.warning("%s %s", name)
      return "%s %s" % (name,), "{} {}".format(name), f"plain", "{name}"

  def times(text):
      datetime.datetime(2000, 1, 1), datetime.datetime.utcnow(), datetime.datetime.utcfromtimestamp(0)
      datetime.datetime.now(), datetime.datetime.fromtimestamp(0), datetime.date.today()
      return datetime.datetime.strptime(text, "%Y")

  def errors(items):
      for item in items:
          try:
              items.remove(item)
          except Exception:
              continue
      try:
          twice()
      except:
          pass
      try:
          twice()
      except OSError:
          raise
      try:
          twice()
      except ValueError:
          logging.error("failed")
          raise Exception("failed")
      if not isinstance(items, list):
          raise ValueError("not a list")
      assert items
      with pytest.raises(Exception):
          twice()

  def names(pair):
      total += 1
      left, right = pair
      max = left
      for os in list((1, 2)):
          pass
      for pair in max:
          print({"a": 1, "a": 2}, any([x for x in pair]))

  def conditions(a, b):
      if a == a or 1 == 2 or a is "a" or a == float("nan") or a > 42:
          return 1
      else:
          b = 2
      if a or True:
          if b and False:
              twice()
      if a:
          b = 3
      elif b:
          b = 3
      if a > b:
          return True
      else:
          return False
pkg/undefined.py: |
  print(missing)
pkg/typed.py: |
  from typing import Literal
  from typing_extensions import deprecated

  @deprecated("Use another")
  def old() -> None: ...
  async def fetch() -> int: return 1

  class Base:
      def size(self, n: int) -> int: return "one"
  class Child(Base):
      def size(self, n: str) -> int: return 1

  async def use(text: str | None, mode: Literal["a", "b"], later: "asyncio.Future[int]") -> None:
      text.upper(), Base().missing, Base().size("one"), Base().size(), old()
      fetch()
      later
      match mode:
          case "a":
              value = 1
      print(value)

  import asyncio
  count: int = "one"
pkg/long.py: |
  def long(n):
      if n == 1: n += 1; n += 2; n += 3
      if n == 2: n += 1; n += 2; n += 3
      if n == 3: n += 1; n += 2; n += 3
      if n == 4: n += 1; n += 2; n += 3
      if n == 5: n += 1; n += 2; n += 3
      if n == 6: n += 1; n += 2; n += 3
      if n == 7: n += 1; n += 2; n += 3
      if n == 8: n += 1; n += 2; n += 3
      if n == 9: n += 1; n += 2; n += 3
      if n == 10: n += 1; n += 2; n += 3
      if n == 11: n += 1; n += 2; n += 3
      if n == 12: n += 1; n += 2; n += 3
      if n == 13: n += 1; n += 2; n += 3
pkg/habits.py: |
  import logging
  from ..other import thing

  def habits(items, strict: bool = False, name: str = None):
      global thing
      thing = []
      logging.info(f"got {name}")
      found = []
      for item in items:
          found.append(item + 1)
      return "%s" % (name,), "{}".format(name), found
