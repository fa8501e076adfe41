<?php

define('DB_HOST', getenv('AUGUR_HOST') . ':' . getenv('AUGUR_PORT'));
define('DB_NAME', getenv('DB_NAME'));
define('DB_USER', getenv('DB_USER'));
define('DB_PASSWORD', getenv('MYSQL_PWD'));
define('DB_CHARSET', 'utf8mb4');
define('WP_CONTENT_DIR', __DIR__);
define('WPMU_PLUGIN_DIR', __DIR__ . '/plugin');
define('WP_SITEURL', 'http://127.0.0.1');
define('WP_HTTP_BLOCK_EXTERNAL', true);
define('DISABLE_WP_CRON', true);
$table_prefix = 'wp_';

require_once ABSPATH . 'wp-settings.php';
