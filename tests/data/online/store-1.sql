-- A server's store in format 1: a timed game with a standing offer of a draw, and one move since the room was stored.
PRAGMA user_version = 1;
CREATE TABLE server (key TEXT NOT NULL);
CREATE TABLE rooms (id TEXT PRIMARY KEY, is_over INTEGER NOT NULL, stored_at INTEGER NOT NULL, state TEXT NOT NULL, pgn TEXT NOT NULL);
CREATE TABLE moves (number INTEGER PRIMARY KEY, room TEXT NOT NULL REFERENCES rooms ON DELETE CASCADE, stored_at INTEGER NOT NULL, move TEXT NOT NULL);
CREATE INDEX moves_by_room ON moves (room);

INSERT INTO server VALUES ('00000000000000000000000000000001');
INSERT INTO rooms VALUES ('0123456789abcdef', 0, 1798775656,
'{"seats":[{"token":"00000000000000000000000000000002","is_taken":true},{"token":"00000000000000000000000000000003","is_taken":true},null],"watch_token":"00000000000000000000000000000004","allows_help":false,"revision":2,"invited_plies":0,"offer":{"kind":"draw","by":"White","awaiting":["Black"]},"is_aborted":false}',
'[Event "?"]
[Site "?"]
[Date "2027.01.01"]
[Round "1"]
[White "Anna"]
[Black "Ben"]
[Result "*"]
[TimeControl "300+3"]
[Clocks "296.0 300.0"]
[Time "03:54:16"]
[Mode "ICS"]
[MatchId "dc613db666"]
[MatchScore "0 0"]
[Variant "chess"]
[RaumschachFormat "1"]

1. e4 {[%clk 0:05:00]} 1... e5 {[%clk 0:05:00]} *
');
INSERT INTO moves VALUES (1, '0123456789abcdef', 1798775660, '{"text":"Ag1Af3","clocks_ms":[295500,300000]}');
