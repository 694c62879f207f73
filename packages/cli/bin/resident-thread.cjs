require("./spirvana.cjs").bundle.takeOrders();
