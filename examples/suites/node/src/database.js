import knex from "knex";
import mariadb from "mariadb";
import mysql from "mysql2/promise";

const connection = {
  host: process.env.AUGUR_HOST,
  port: Number(process.env.AUGUR_PORT),
  user: process.env.DB_USER,
  password: process.env.MYSQL_PWD,
  database: process.env.DB_NAME,
};

// One application seldom has three pools. This one shows each.
export const builder = knex({ client: "mysql2", connection });
export const mysqlPool = mysql.createPool({ ...connection, connectionLimit: 3 });
export const mariadbPool = mariadb.createPool({ ...connection, connectionLimit: 3 });

export function close() {
  return Promise.all([builder.destroy(), mysqlPool.end(), mariadbPool.end()]);
}
