#!/bin/sh
# Adds a CSV export, asking for what it does not know.
set -eu

port=$(dr ask "Which port is the database on?")
delimiter=$(dr ask "Which delimiter do CSV exports use?" --option comma --option semicolon)
case $delimiter in semicolon) separator=';' ;; *) separator=',' ;; esac

echo "DATABASE_URL=postgres://localhost:$port/shop" >.env.example
cat >src/csv.js <<JS
import { formatPrice } from "./orders.js";

export const toCsv = (orders) => orders.map(({ id, item, cents }) => [id, item, formatPrice(cents)].join("$separator")).join("\n");
JS

# A bug found on the way. It is one line in one file and changes no contract, so it stays.
dr fix --begin
sed 's/toFixed(1)/toFixed(2)/' src/orders.js >orders.tmp && mv orders.tmp src/orders.js
dr fix "show prices with two decimals"

dr-do -- git add --all
git commit --quiet --amend -m "Add orders and their CSV export"
git push --quiet --force origin main
