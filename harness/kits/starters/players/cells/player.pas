{ A legal but weak player. Improve ChooseMove; the rest speaks to the referee.
  Standard output is for moves only; print anything else to StdErr. }
program Player;
{$mode objfpc}{$H+}

uses SysUtils;

{ The cell to open, counted from 0. Cells holds a digit or '.' for each, row by row from the top. }
function ChooseMove(const Cells: String; Columns: Integer): Integer;
begin
  Result := Pos('.', Cells) - 1;
end;

var
  Line: String;
  Words: TStringArray;
  Columns, Cell: Integer;
begin
  while not Eof do
  begin
    ReadLn(Line);
    Words := Line.Split([' ']);
    if Words[0] = 'game' then
      Columns := StrToInt(Words[4].Substring(Length('columns=')))
    else if Words[0] = 'turn' then
    begin
      Cell := ChooseMove(Words[1], Columns);
      WriteLn(Cell div Columns + 1, ' ', Cell mod Columns + 1);
      Flush(Output); { without this the referee never sees the move }
    end;
  end;
end.
