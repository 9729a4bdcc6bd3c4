// Who is up, who is down, and who should pay whom. Amounts are in hundredths.

import { stateOfGame } from "./game.js";

/**
 * @typedef {object} Balance
 * @property {string} name
 * @property {number} amount
 */

/**
 * Over the finished games, most won first. They add up to nothing.
 * @param {Game[]} games
 * @returns {Balance[]}
 */
export function balancesOf(games) {
  /** @type {Map<string, number>} */
  const won = new Map();
  for (const game of games) {
    const nets = stateOfGame(game).outcome?.nets ?? [];
    for (const [seat, net] of nets.entries()) {
      const name = game.seats[seat];
      won.set(name, (won.get(name) ?? 0) + 100 * net * game.ante);
    }
  }

  // A pot that is split three ways has no exact shares. Rounding the running sum loses nothing.
  const balances = [];
  let exactSoFar = 0;
  for (const [name, exact] of won) {
    balances.push({ name, amount: Math.round(exactSoFar + exact) - Math.round(exactSoFar) });
    exactSoFar += exact;
  }
  return balances.sort((a, b) => b.amount - a.amount);
}

/**
 * Payments that leave everybody level: the one who is most down pays the one who is most up, and so on.
 * @param {Balance[]} balances Most won first.
 */
export function paymentsFor(balances) {
  const left = balances.map((balance) => ({ ...balance }));
  const payments = [];
  for (const debtor of [...left].reverse()) {
    for (const creditor of left) {
      const amount = Math.min(-debtor.amount, creditor.amount);
      if (amount <= 0) continue;
      payments.push({ from: debtor.name, to: creditor.name, amount });
      debtor.amount += amount;
      creditor.amount -= amount;
    }
  }
  return payments;
}

/** @param {number} amount */
export function moneyText(amount) {
  return (amount / 100).toFixed(amount % 100 === 0 ? 0 : 2);
}
