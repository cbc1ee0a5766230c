% Queens on a board with blocked squares, for the data that `queenside show --to dzn` writes.
int: n;
int: m;
array[1..m] of 1..n: row;
array[1..m] of 1..n: col;

% The row of the queen in each column, from 1.
array[1..n] of var 1..n: queen;

constraint forall(a, b in 1..n where a < b)(
    queen[a] != queen[b] /\ queen[a] + a != queen[b] + b /\ queen[a] - a != queen[b] - b
);
constraint forall(k in 1..m)(queen[col[k]] != row[k]);

solve satisfy;

output [join(" ", [show(queen[c] - 1) | c in 1..n]), "\n"];
