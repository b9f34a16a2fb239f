"""The most that the app takes from a visitor."""

MAX_UPLOAD = 24 * 2**20  # bytes, for all the files of one request
MAX_REFERENCES = 20  # for one layout
MAX_WAITING = 200  # requests in the queue
