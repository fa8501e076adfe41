<?php

/**
 * Labels the SQL that WordPress sends to Augur's proxy with its request and source lines. PHP runs
 * this before each script. Without an extension, no other application's SQL can be reached.
 */

declare(strict_types=1);

try {
    require_once __DIR__ . '/Stack.php';
    require_once __DIR__ . '/WordPress.php';
    require_once __DIR__ . '/Settings.php';
    AugurAgent\WordPress::install();
    $augurHiddenFile = AugurAgent\Settings::hiddenPrependFile();
} catch (Throwable $augurFailure) {
    error_log('augur: the PHP agent did not start (' . get_class($augurFailure) . '); the tests run on');
}
if (!empty($augurHiddenFile)) {
    require $augurHiddenFile;
}
unset($augurHiddenFile);
