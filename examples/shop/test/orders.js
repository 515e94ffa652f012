import assert from "node:assert/strict";
import { test } from "node:test";
import { formatPrice } from "../src/orders.js";

test("prices have two decimals", () => assert.equal(formatPrice(450), "4.50"));
