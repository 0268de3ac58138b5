import { wordSet } from "../../../../../src/base/text/collections.ts";

/** What some Python from 3.6 on comes with, pip included, and the usual names of Python 2. */
const PYTHON = wordSet(
  "BaseHTTPServer ConfigParser Cookie HTMLParser Queue SimpleHTTPServer SocketServer StringIO Tkinter abc aifc " +
    "annotationlib antigravity argparse array ast asynchat asyncio asyncore atexit audioop base64 bdb binascii " +
    "binhex bisect builtins bz2 cPickle cProfile cStringIO calendar cgi cgitb chunk cmath cmd code codecs codeop " +
    "collections colorsys commands compileall compression concurrent configparser contextlib contextvars cookielib " +
    "copy copyreg crypt csv ctypes curses dataclasses datetime dbm decimal difflib dis distutils doctest " +
    "dummy_threading email encodings ensurepip enum errno faulthandler fcntl filecmp fileinput fnmatch formatter " +
    "fpectl fractions ftplib functools gc genericpath getopt getpass gettext glob graphlib grp gzip hashlib heapq " +
    "hmac html htmlentitydefs http httplib idlelib imaplib imghdr imp importlib inspect io ipaddress itertools json " +
    "keyword lib2to3 linecache locale logging lzma macpath macurl2path mailbox mailcap marshal math mimetypes mmap " +
    "modulefinder msilib msvcrt multiprocessing netrc nis nntplib nt ntpath nturl2path numbers opcode operator " +
    "optparse os ossaudiodev parser pathlib pdb pickle pickletools pip pipes pkg_resources pkgutil platform " +
    "plistlib poplib posix posixpath pprint profile profiling pstats pty pwd py_compile pyclbr pydoc pydoc_data " +
    "pyexpat queue quopri random re readline reprlib resource rlcompleter runpy sched secrets select selectors " +
    "setuptools shelve shlex shutil signal site smtpd smtplib sndhdr socket socketserver spwd sqlite3 sre_compile " +
    "sre_constants sre_parse ssl stat statistics string stringprep struct subprocess sunau symbol symtable sys " +
    "sysconfig syslog tabnanny tarfile telnetlib tempfile termios test textwrap this thread threading time timeit " +
    "tkinter token tokenize tomllib trace traceback tracemalloc tty turtle turtledemo types typing unicodedata " +
    "unittest urllib urllib2 urlparse uu uuid venv warnings wave weakref webbrowser winreg winsound wsgiref xdrlib " +
    "xml xmlrpc xmlrpclib zipapp zipfile zipimport zlib zoneinfo",
);

/** Listed here so that the findings are the same on every Node. The last few come with their own runtimes. */
const NODE = wordSet(
  "assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain " +
    "events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl " +
    "stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib bun k6 vscode " +
    "electron",
);

export function isBuiltIn(name: string, language: "python" | "node"): boolean {
  return language === "python" ? name.startsWith("_") || PYTHON.has(name) : NODE.has(name);
}
