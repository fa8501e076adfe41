<?php

/**
 * Plugin Name: Votes
 */

function votes_cast(): void
{
    // The race: two voters read the same total, and one vote is lost.
    $total = (int) get_option('votes');
    update_option('votes', $total + 1);
    exit('Thank you');
}

if (isset($_GET['vote'])) {
    add_action('muplugins_loaded', 'votes_cast');
}
