"""Django's settings, from the environment. docs/reference/hosting.md lists the variables."""

from pathlib import Path
from urllib.parse import urlsplit

from csp.constants import NONE, SELF
from django.conf import global_settings

from snapsite import __version__, addresses, environment

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a clone has them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

SNAP_VERSION = __version__
SNAP_DATA_DIR = environment.data_dir()
SNAP_BACKUP_DIR = environment.optional_folder("SNAP_BACKUP_DIR")
SNAP_BACKUP_DAYS = environment.number("SNAP_BACKUP_DAYS", default=7, most=3650)
SNAP_PUBLIC_URL = environment.public_url()
SNAP_TRUSTED_PROXIES = environment.trusted_proxies()
SNAP_RATE_LIMITS = environment.switch("SNAP_RATE_LIMITS", default=True)
SNAP_CAPACITY = environment.number("SNAP_CAPACITY", default=150)
REDIS_URL = environment.url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0")

DEBUG = environment.switch("SNAP_DEBUG", default=False)
SECRET_KEY = environment.secret_key(SNAP_DATA_DIR)

INSTALLED_APPS = [
    "daphne",
    "games",
    "games.apps.ModerationConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "csp",
]
MIDDLEWARE = [
    "games.web.site.wrong_address.KnownHostMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "games.web.common.sessions.BrowserMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "games.web.site.time_zone.middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.web.common.refusals.RefusalMiddleware",
    "games.web.classes.taps.TapMiddleware",
]
CSRF_FAILURE_VIEW = "games.web.site.wrong_address.csrf_failure"
ROOT_URLCONF = "snapsite.urls"
ASGI_APPLICATION = "snapsite.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.web.site.privacy.this_site",
            ],
            "builtins": ["games.templatetags.locales"],
        },
    }
]
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "snapsite.static_files.Storage", "OPTIONS": {"location": SNAP_DATA_DIR / "static"}},
}
# A server compresses as it starts, so gzip is enough.
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False

# Storage and messages

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": environment.database(SNAP_DATA_DIR)}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A new connection reads the whole schema, which takes longer than a page's queries do.
    DATABASES["default"]["CONN_MAX_AGE"] = None
    DATABASES["default"]["OPTIONS"] = {
        # Without IMMEDIATE, a transaction that reads and then writes fails as locked, whatever the timeout.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # The supervisor checkpoints in the background; a commit that had to would hold up every table for the disk.
        # A long history lies all over the file, and a page goes through it several times. So up to 32 MB are kept.
        "init_command": (
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA wal_autocheckpoint=16000;"
            "PRAGMA cache_size=-32000"
        ),
    }
else:
    from snapsite.postgresql import Connection

    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    # Such a cursor belongs to a session, and behind PgBouncer the next query may get another.
    DATABASES["default"]["DISABLE_SERVER_SIDE_CURSORS"] = True
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 3,
        # A connection that dies without a word is given up within seconds, whether it is in use or idle.
        "tcp_user_timeout": 3000,
        "keepalives_idle": 2,
        "keepalives_interval": 1,
        "keepalives_count": 2,
        # The pool backs off for ever longer while the server is down, unless it gives up and starts afresh.
        "pool": {"min_size": 4, "max_size": 16, "timeout": 5, "reconnect_timeout": 2, "connection_class": Connection},
        **DATABASES["default"].get("OPTIONS", {}),
    }

if REDIS_URL:
    # The other Redis layer drops messages past a queue of 100, and dies when it is idle.
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    }
else:
    # One channel serves the whole process, for as long as it runs.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels.layers.InMemoryChannelLayer",
            "CONFIG": {"capacity": 10**5, "group_expiry": 10**9},
        }
    }

# People

AUTH_USER_MODEL = "games.Player"
PASSWORD_HASHERS = ["games.services.people.hashing.QueueingHasher", *global_settings.PASSWORD_HASHERS[1:]]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator"},
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "me"
LOGOUT_REDIRECT_URL = "home"
# The session is all that a guest has.
SESSION_COOKIE_AGE = 365 * 24 * 3600
PASSWORD_RESET_TIMEOUT = 2 * 3600

_email = environment.email()
SNAP_SENDS_EMAIL = bool(_email)
globals().update(_email)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("SNAP_FROM_EMAIL") or f"snap@{urlsplit(SNAP_PUBLIC_URL).hostname or 'localhost'}"

LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("fy", "Frysk"),
    ("nl", "Nederlands"),
    ("de", "Deutsch"),
    ("fr", "Français"),
    ("es", "Español"),
    ("ar", "العربية"),
]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
SNAP_TIME_ZONE = environment.time_zone()
TIME_ZONE = SNAP_TIME_ZONE or "UTC"

# Safety

# Loopback stays allowed beside a public address, for health checks and for a proxy that passes on no name.
ALLOWED_HOSTS: list[str] = addresses.OwnHosts()
if SNAP_PUBLIC_URL:
    ALLOWED_HOSTS = [urlsplit(SNAP_PUBLIC_URL).hostname or "", *addresses.LOOPBACK_HOSTS]
    CSRF_TRUSTED_ORIGINS = [SNAP_PUBLIC_URL]
if SNAP_PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(SNAP_PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # Whether a domain's other hosts must use https for ever is not a card game's decision.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header over plain http, and complain about it in the console.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "snapsite.logs.Formatter", "format": "{asctime} {levelname} {name}: {message}", "style": "{"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "games": {"level": "INFO"},
        # Django's own handlers would mail a request's address, and the warnings of both quote addresses and referrers.
        "django": {"handlers": [], "level": "ERROR"},
        "daphne": {"level": "ERROR"},
    },
}
