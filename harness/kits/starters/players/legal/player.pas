{ A legal but weak player. Improve ChooseMove; the rest speaks to the referee.
  Standard output is for moves only; print anything else to StdErr. }
program Player;
{$mode objfpc}{$H+}

uses SysUtils;

{ One of the Legal moves. Position holds the words that follow `turn`. }
function ChooseMove(const Position, Legal: TStringArray): String;
begin
  Result := Legal[0];
end;

var
  Line: String;
  Words, Legal: TStringArray;
begin
  while not Eof do
  begin
    ReadLn(Line);
    Words := Line.Split([' ']);
    if Words[0] = 'legal' then
      Legal := Copy(Words, 1, Length(Words));
    if Words[0] = 'turn' then
    begin
      WriteLn(ChooseMove(Copy(Words, 1, Length(Words)), Legal));
      Flush(Output); { without this the referee never sees the move }
    end;
  end;
end.
