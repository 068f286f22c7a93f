"""A stand-in for the USB serial port, as `sys` and `select` show it. Runs under MicroPython too."""

POLLIN, POLLOUT = 1, 4
READY = (None,)


class Cable:
    """Serves as `sys`, as `select`, and as both standard streams."""

    POLLIN, POLLOUT = POLLIN, POLLOUT

    def __init__(self):
        self.stdin = self.stdout = self.buffer = self
        self.to_board = b""
        self.taken = 0
        self.to_host = bytearray()
        self.host_is_reading = True
        self.printed = []

    def send(self, data):
        self.to_board = self.to_board[self.taken :] + data
        self.taken = 0

    def collect(self):
        data, self.to_host = bytes(self.to_host), bytearray()
        return data

    def readinto(self, buffer):
        assert len(buffer) == 1, "this read could block"
        buffer[0] = self.to_board[self.taken]
        self.taken += 1
        return 1

    def write(self, data):
        assert self.host_is_reading, "this write would block"
        self.to_host.extend(data)

    def print_exception(self, error):
        self.printed.append(error)

    def poll(self):
        return Poll()

    def modules(self):
        return {"sys": self, "select": self}


class Poll:
    def register(self, cable, event):
        self._cable, self._event = cable, event

    def ipoll(self, _timeout_ms):
        cable = self._cable
        if self._event == POLLIN:
            return READY if cable.taken < len(cable.to_board) else ()
        return READY if cable.host_is_reading else ()
