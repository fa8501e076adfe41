<?php

/** Installs the site, serves it, and votes twice. */

define('WP_INSTALLING', true);
require __DIR__ . '/site/wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';

make_db_current_silent();
populate_options(['votes' => 0]);
populate_roles();

$server = proc_open([PHP_BINARY, '-S', '127.0.0.1:0', '-t', 'site'], [2 => ['pipe', 'w']], $pipes);
preg_match('~http://[\d.:]+~', fgets($pipes[2]), $address);
foreach ([1, 2] as $voter) {
    file_get_contents("$address[0]/?vote");
}
proc_terminate($server);
proc_close($server);

$votes = $wpdb->get_var("SELECT option_value FROM $wpdb->options WHERE option_name = 'votes'");
echo "$votes votes\n";
exit($votes === '2' ? 0 : 1);
